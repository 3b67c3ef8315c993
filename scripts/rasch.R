# The Rasch model by mirt's marginal maximum likelihood, with EAP scores.
suppressPackageStartupMessages(library(mirt))

# `marks` has a row for each response: person and item (each numbered from 1) and correct. Every
# item must vary. The model is symmetric, so the caller may put questions in the persons' place.
# `settings` has the quadrature: its number of points, and how far it reaches either side of zero.
analyse <- function(marks, settings) {
  wide <- matrix(NA_integer_, max(marks$person), max(marks$item))
  wide[cbind(marks$person, marks$item)] <- as.integer(marks$correct)
  colnames(wide) <- paste0("item", seq_len(ncol(wide)))
  reach <- c(-1, 1) * settings$reach
  fit <- suppressMessages(suppressWarnings(mirt(
    wide, 1, "Rasch",
    quadpts = settings$points, verbose = FALSE,
    technical = list(theta_lim = reach, NCYCLES = 2000)
  )))
  estimates <- coef(fit, simplify = TRUE)
  scores <- fscores(fit, quadpts = settings$points, theta_lim = reach, verbose = FALSE)
  list(
    persons = data.frame(score = scores[, 1]),
    items = data.frame(easiness = estimates$items[, "d"]),
    fit = data.frame(
      converged = extract.mirt(fit, "converged"),
      log_likelihood = extract.mirt(fit, "logLik"),
      iterations = extract.mirt(fit, "iterations"),
      variance = estimates$cov[1, 1]
    )
  )
}
