# The Rasch model by mirt's marginal maximum likelihood, with EAP scores.
suppressPackageStartupMessages(library(mirt))

# `marks` has a row for each person and a column for each item: 1, 0 or NaN. Every item must vary.
# The model is symmetric, so the caller may put questions in the persons' place. `settings` has the
# quadrature (its number of points, and how far it reaches either side of zero) and whether to score.
analyse <- function(marks, settings) {
  marks[is.na(marks)] <- NA
  reach <- c(-1, 1) * settings$reach
  fit <- suppressMessages(suppressWarnings(mirt(
    marks, 1, "Rasch",
    quadpts = settings$points, verbose = FALSE,
    technical = list(theta_lim = reach, NCYCLES = 2000)
  )))
  estimates <- coef(fit, simplify = TRUE)
  scores <- if (settings$score) {
    fscores(fit, quadpts = settings$points, theta_lim = reach, verbose = FALSE)[, 1]
  }
  list(
    persons = data.frame(score = as.numeric(scores)),
    items = data.frame(easiness = estimates$items[, "d"]),
    fit = data.frame(
      converged = extract.mirt(fit, "converged"),
      log_likelihood = extract.mirt(fit, "logLik"),
      iterations = extract.mirt(fit, "iterations"),
      sd = sqrt(estimates$cov[1, 1])
    )
  )
}
