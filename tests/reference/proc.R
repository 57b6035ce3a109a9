# Reference values from pROC on synthetic data. In this folder, run: Rscript proc.R
suppressMessages(library(pROC))
set.seed(1)

study <- function(n_cases, n_controls, shape) {
  truth <- rep(1:0, c(n_cases, n_controls))
  shared <- rnorm(length(truth))
  marker <- function(shift) shape(0.6 * shared + 0.8 * rnorm(length(truth)) + shift * truth)
  list(truth = truth, a = marker(1.6), b = marker(0.9))
}
studies <- list(
  normal = study(25, 35, function(x) round(x, 3)),
  skewed = study(12, 60, function(x) round(exp(x), 2)),
  ratings = study(40, 30, function(x) pmin(pmax(round(x + 2.5), 1), 5)),
  lower = study(20, 20, function(x) round(-x, 1))
)
curve_of <- function(name, marker) {
  direction <- if (name == "lower") ">" else "<"
  roc(studies[[name]]$truth, studies[[name]][[marker]], levels = 0:1, direction = direction)
}

describe <- function(name) {
  a <- curve_of(name, "a")
  best <- function(...) {
    found <- coords(a, "best", ret = c("threshold", "tp", "fp", "lr_pos", "lr_neg"), ...)
    data.frame(found, row.names = NULL)
  }
  partial <- function(axis, range) {
    area <- function(correct) {
      as.numeric(auc(a, partial.auc = range, partial.auc.focus = axis, partial.auc.correct = correct))
    }
    list(axis = axis, range = range, raw = area(FALSE), standardised = area(TRUE))
  }
  paired <- roc.test(a, curve_of(name, "b"), method = "delong", paired = TRUE)
  c(studies[[name]], list(
    direction = if (name == "lower") "lower" else "higher",
    auc = as.numeric(ci.auc(a, method = "delong")),
    auc_90 = as.numeric(ci.auc(a, method = "delong", conf.level = 0.9)),
    variance = var(a),
    best = list(
      youden = best(best.method = "youden"),
      topleft = best(best.method = "closest.topleft"),
      cost = best(best.method = "youden", best.weights = c(3, 0.1))
    ),
    partial = list(
      partial("specificity", c(0.9, 1)), partial("specificity", c(0.55, 0.83)),
      partial("sensitivity", c(0.9, 1)), partial("sensitivity", c(0.42, 0.77))
    ),
    paired = list(limits = as.numeric(paired$conf.int), p_value = paired$p.value)
  ))
}

unpaired <- function(first, second) {
  test <- roc.test(curve_of(first, "a"), curve_of(second, "b"), method = "delong", paired = FALSE)
  list(first = first, second = second, p_value = test$p.value)
}

plans <- expand.grid(auc = c(0.6, 0.75, 0.9), power = c(0.8, 0.95), ratio = c(0.5, 3))
plans$alpha <- rep(c(0.05, 0.01), length.out = nrow(plans))
for (i in seq_len(nrow(plans))) {
  size <- with(plans[i, ], power.roc.test(auc = auc, power = power, kappa = ratio, sig.level = alpha))
  plans[i, c("cases", "controls")] <- c(size$ncases, size$ncontrols)
}

jsonlite::write_json(list(
  version = as.character(packageVersion("pROC")),
  studies = sapply(names(studies), describe, simplify = FALSE),
  unpaired = list(unpaired("normal", "skewed"), unpaired("ratings", "normal")),
  plans = plans
), "proc.json", auto_unbox = TRUE, digits = I(13), na = "string")
