# Times a peer on a study in a CSV file: Rscript prediction_peers.R PACKAGE FILE...
# Prints the median seconds for each file. Reading the file is not counted.
arguments <- commandArgs(trailingOnly = TRUE)
suppressMessages({library(arguments[1], character.only = TRUE); library(survival)})

job <- list(
  rms = function(study) val.prob(study$risk, study$truth, pl = FALSE),
  riskRegression = function(study) {
    Score(list(study$score), Surv(time, event) ~ 1, study, times = c(0.3, 0.6, 1),
          metrics = "auc", null.model = FALSE)
  }
)[[arguments[1]]]

invisible(job(read.csv(arguments[2])))  # loads what is loaded on first use
for (file in arguments[-1]) {
  study <- read.csv(file)
  times <- c()
  while (sum(times) < 1 && length(times) < 25) {
    start <- Sys.time()
    job(study)
    times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
  }
  cat(median(times), "\n")
}
