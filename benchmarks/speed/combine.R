# Times rms on a study in a CSV file: Rscript combine.R FILE RESAMPLES
# Prints the seconds that the fit and its validation took. Reading the file is not counted.
arguments <- commandArgs(trailingOnly = TRUE)
suppressMessages(library(rms))
study <- read.csv(arguments[1])
job <- function(rows, resamples) validate(lrm(truth ~ ., rows, x = TRUE, y = TRUE), B = resamples)
invisible(job(head(study, 200), 2))  # loads what is loaded on first use
cat(system.time(job(study, as.integer(arguments[2])))[["elapsed"]])
