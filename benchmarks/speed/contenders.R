# Each job as pROC does it: Rscript contenders.R JOB pROC STEM...
# Prints the seconds for each input. A trailing * marks a time extrapolated from fewer resamples.
arguments <- commandArgs(trailingOnly = TRUE)
name <- arguments[1]
suppressMessages(library(pROC))

curve <- function(y, score) roc(y, score, levels = c(0, 1), direction = "<", quiet = TRUE)
best <- function(y, score, n) {
  ci.coords(curve(y, score), "best", best.method = "closest.topleft", best.policy = "random",
            ret = c("threshold", "sensitivity", "specificity"), boot.n = n)
}
jobs <- list(
  cutoff = function(y, a, b, n) best(y, a, n),
  `auc-bootstrap` = function(y, a, b, n) ci.auc(curve(y, a), method = "bootstrap", boot.n = n),
  auc = function(y, a, b, n) ci.auc(curve(y, a), method = "delong"),
  paired = function(y, a, b, n) roc.test(curve(y, a), curve(y, b), method = "delong", paired = TRUE)
)

seconds <- function(call, budget) {
  times <- c()
  while (sum(times) < budget && length(times) < 25) {
    start <- Sys.time()
    suppressWarnings(call())
    times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
  }
  median(times)
}

if (name == "command") {  # a whole process, as `rocwise roc --cutoff topleft` is
  study <- read.csv(paste0(arguments[3], ".csv"))
  print(ci.auc(curve(study$truth, study$a)))
  print(best(study$truth, study$a, 2000))
  quit()
}
job <- jobs[[name]]
invisible(suppressWarnings(job(rep(0:1, 50), runif(100), runif(100), 2)))
for (stem in arguments[-(1:2)]) {
  path <- paste0(stem, ".bin")
  study <- matrix(readBin(path, "double", file.size(path) / 8), ncol = 4)
  run <- function(n, budget) seconds(function() job(study[, 1], study[, 2], study[, 3], n), budget)
  if (name %in% c("auc", "paired")) {
    cat(run(0, 0.5), "\n", sep = "")
  } else if (nrow(study) <= 1000) {
    cat(run(2000, 0.5), "\n", sep = "")
  } else {
    more <- max(min(60, 1e6 %/% nrow(study)), 4)
    first <- run(2, 0.01)
    second <- run(more, 0.01)
    cat(second + max(second - first, 0) / (more - 2) * (2000 - more), "*\n", sep = "")
  }
}
