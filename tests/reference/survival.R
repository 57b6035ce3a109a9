# Writes survival.json: Rscript survival.R > survival.json, with riskRegression and survival.
suppressMessages({library(riskRegression); library(survival); library(prodlim); library(jsonlite)})

set.seed(7)
n <- 240
severity <- rnorm(n)
ends <- cbind(rexp(n, 0.02), rexp(n, 0.03 * exp(0.9 * severity)), rexp(n, 0.012))
study <- data.frame(
  time = ceiling(apply(ends, 1, min)),  # whole months, so that endings of every kind are tied
  status = apply(ends, 1, which.min) - 1,
  a = round(severity + rnorm(n, sd = 0.4), 1),
  b = round(severity + rnorm(n, sd = 1.2), 1)
)
study$event <- as.integer(study$status == 1)
times <- c(6, 12, 30)

scored <- function(formula, ...) {
  found <- Score(list(a = study$a, b = study$b), formula, study, times = times, metrics = "auc",
                 null.model = FALSE, ...)$AUC
  list(auc = found$score$AUC, se = found$score$se, p = found$contrasts$p)
}
concordant <- function(...) {
  found <- concordance(Surv(time, event) ~ a, study, reverse = TRUE, ...)
  list(value = found$concordance, se = sqrt(found$var))
}
cat(toJSON(list(
  made_with = paste("riskRegression", packageVersion("riskRegression"),
                    "and survival", packageVersion("survival")),
  study = study[c("time", "status", "a", "b")],
  times = times,
  as_censored = scored(Surv(time, event) ~ 1),
  as_competing = scored(Hist(time, status) ~ 1, cause = 1),
  harrell = concordant(),
  uno = concordant(timewt = "n/G2", ymax = 30)
), dataframe = "columns", auto_unbox = TRUE, digits = 12), "\n")
