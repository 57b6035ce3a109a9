# Reference values from epiR on a grid of 2x2 tables. In this folder, run: Rscript epir.R
suppressMessages(library(epiR))

tables <- expand.grid(tp = c(0, 17), fn = c(0, 3), fp = c(0, 1, 40), tn = c(0, 26))
tables <- rbind(subset(tables, tp + fn > 0 & fp + tn > 0), c(1, 1, 1, 1), c(310, 42, 95, 1200))
tables$level <- rep(c(0.95, 0.95, 0.9), length.out = nrow(tables))
measures <- c(
  sensitivity = "se", specificity = "sp", ppv = "pv.pos", npv = "pv.neg", accuracy = "diag.ac",
  lr_positive = "lr.pos", lr_negative = "lr.neg", odds_ratio = "diag.or"
)

describe <- function(i) {
  row <- tables[i, ]
  counts <- as.table(matrix(c(row$tp, row$fn, row$fp, row$tn), 2))
  detail <- suppressWarnings(epi.tests(counts, method = "exact", conf.level = row$level))$detail
  estimate <- function(name) unname(unlist(detail[detail$statistic == name, c("est", "lower", "upper")]))
  list(cells = as.list(row[1:4]), level = row$level, measures = lapply(measures, estimate))
}

jsonlite::write_json(list(
  version = as.character(packageVersion("epiR")),
  tables = lapply(seq_len(nrow(tables)), describe)
), "epir.json", auto_unbox = TRUE, digits = I(11), na = "string")
