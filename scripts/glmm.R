# correct ~ model + year + (1 | question), binomial, by lme4's Laplace approximation; then emmeans.
# The optimum is found with the likelihood's analytic gradient, which also gives each question's
# score, and so a covariance that is clustered by question.
suppressPackageStartupMessages({
  library(lme4)
  library(emmeans)
})

LEVEL <- 0.95
SD_LIMITS <- c(1e-4, 30)
SINGULAR_SD <- 0.02

# `counts` has a row for each model and question: model, year and question (each numbered from 1),
# right and runs. `settings` has the reference model's number.
analyse <- function(counts, settings) {
  full <- maximise(laplace(counts, by_model = TRUE))
  null <- maximise(laplace(counts, by_model = FALSE))
  covariance <- covariances(full)
  fit <- as_glmer(counts, full)
  n_questions <- max(counts$question)

  wald <- emmeans(fit, "model", vcov. = covariance$wald, rg.limit = Inf)
  clustered <- update(wald, df = n_questions - 1)
  clustered@V <- covariance$clustered
  reference <- settings$reference
  models <- seq_len(max(counts$model))
  pairs <- combn(models, 2)
  list(
    fit = data.frame(
      chi2 = max(0, 2 * (full$log_likelihood - null$log_likelihood)),
      question_sd = if (covariance$singular) 0 else full$sd,
      max_gradient = covariance$distance
    ),
    means = beside(summarise_means(clustered), summarise_means(wald)),
    pairs = cbind(
      a = pairs[1, ], b = pairs[2, ],
      summarise_contrasts(wald, clustered, tukey_means = length(models), "pairwise")
    ),
    reference = cbind(
      a = models[-reference], b = reference,
      summarise_contrasts(wald, clustered, tukey_means = NULL, "trt.vs.ctrl", ref = reference)
    )
  )
}

# The log-likelihood and each question's score, as a function of the fixed effects (in lme4's order)
# and the log of the question SD. Every matrix is question x model.
laplace <- function(counts, by_model) {
  right <- runs <- matrix(0, max(counts$question), max(counts$model))
  right[cbind(counts$question, counts$model)] <- counts$right
  runs[cbind(counts$question, counts$model)] <- counts$runs
  year <- counts$year[match(seq_len(nrow(runs)), counts$question)]
  in_year <- outer(year, seq_len(max(year))[-1], "==")
  later_models <- if (by_model) seq_len(ncol(runs))[-1] else integer()
  later_years <- 1 + length(later_models) + seq_len(ncol(in_year))
  constant <- sum(lchoose(runs, right))
  u <- numeric(nrow(runs))

  evaluate <- function(par) {
    s2 <- exp(2 * par[length(par)])
    model_effect <- replace(numeric(ncol(runs)), later_models, par[later_models])
    fixed <- outer(par[1] + c(0, par[later_years])[year], model_effect, "+")
    u <<- modes(fixed, right, runs, s2, u)
    eta <- fixed + u
    p <- plogis(eta)
    w <- runs * p * (1 - p)
    h <- rowSums(w) + 1 / s2
    skew <- w * (1 - 2 * p)
    total_skew <- rowSums(skew)
    cell <- right - runs * p - (skew - total_skew * w / h) / (2 * h)
    level <- rowSums(cell)
    list(
      log_likelihood = constant + sum(right * eta + runs * plogis(-eta, log.p = TRUE)) -
        sum(u^2 / s2 + log(s2 * h)) / 2,
      scores = cbind(
        level, cell[, later_models, drop = FALSE], level * in_year,
        u^2 / s2 - 1 + 1 / (s2 * h) - total_skew * u / (s2 * h^2)
      )
    )
  }
  start <- qlogis((colSums(right) + 0.5) / (colSums(runs) + 1))
  if (!by_model) start <- mean(start)
  list(evaluate = evaluate, start = c(start[1], start[-1] - start[1], numeric(ncol(in_year)), 0))
}

# Newton's method for every question's intercept at once. It halves any step that overshoots.
modes <- function(fixed, right, runs, s2, u) {
  total <- rowSums(right)
  longest <- rep(2, length(u))
  step <- 0
  for (iteration in 1:200) {
    p <- plogis(fixed + u)
    expected <- runs * p
    newton <- (total - rowSums(expected) - u / s2) / (rowSums(expected * (1 - p)) + 1 / s2)
    longest <- ifelse(newton * step < 0, longest / 2, longest)
    step <- pmax(pmin(newton, longest), -longest)
    u <- u + step
    if (max(abs(newton)) < 1e-6) break
  }
  u
}

maximise <- function(likelihood) {
  last <- NULL
  at <- function(par) {
    if (!identical(par, last$par)) last <<- c(likelihood$evaluate(par), list(par = par))
    last
  }
  free <- rep(Inf, length(likelihood$start) - 1)
  optimum <- nlminb(
    likelihood$start,
    function(par) -at(par)$log_likelihood,
    function(par) -colSums(at(par)$scores),
    scale = sqrt(colSums(at(likelihood$start)$scores^2) + 1),
    lower = c(-free, log(SD_LIMITS[1])), upper = c(free, log(SD_LIMITS[2])),
    control = list(iter.max = 1000, eval.max = 2000, rel.tol = 1e-12)
  )
  c(at(optimum$par), list(sd = exp(optimum$par[length(optimum$par)]), evaluate = likelihood$evaluate))
}

# Both covariances allow for the SD having been estimated, unless it is at its boundary of zero.
covariances <- function(optimum) {
  singular <- optimum$sd < SINGULAR_SD
  fixed <- seq_len(length(optimum$par) - 1)
  free <- if (singular) fixed else seq_along(optimum$par)
  scores <- optimum$scores[, free]
  gradient <- colSums(scores)
  nudge <- 1e-5
  hessian <- vapply(free, function(i) {
    nudged <- optimum$evaluate(replace(optimum$par, i, optimum$par[i] + nudge))
    (gradient - colSums(nudged$scores)[free]) / nudge
  }, gradient)
  bread <- chol2inv(chol((hessian + t(hessian)) / 2))
  list(
    wald = bread[fixed, fixed],
    clustered = crossprod(scores %*% bread)[fixed, fixed],
    singular = singular,
    distance = max(abs(bread %*% gradient) / sqrt(diag(bread)))
  )
}

# lme4's own fit at the optimum, which must have the likelihood that was maximised.
as_glmer <- function(counts, optimum) {
  for (name in c("model", "year", "question")) counts[[name]] <- factor(as.integer(counts[[name]]))
  terms <- c("model", if (nlevels(counts$year) > 1) "year", "(1 | question)")
  found <- c(optimum$sd, head(optimum$par, -1))
  fit <- glmer(
    reformulate(terms, quote(cbind(right, runs - right))), counts, binomial,
    control = glmerControl(
      optimizer = function(fn, par, lower, upper, control) {
        list(par = found, fval = fn(found), conv = 0)
      },
      nAGQ0initStep = FALSE, calc.derivs = FALSE, tolPwrss = 1e-10,
      check.conv.singular = "ignore", check.rankX = "ignore", check.scaleX = "ignore",
      check.response.not.const = "ignore"
    )
  )
  stopifnot(abs(logLik(fit) - optimum$log_likelihood) < 0.05 + 1e-4 * abs(optimum$log_likelihood))
  fit
}

summarise_means <- function(means) {
  table <- confint(means, level = LEVEL)
  data.frame(
    log_odds = table$emmean,
    se = table$SE * dlogis(table$emmean),
    ci_low = plogis(table[[attr(table, "clNames")[1]]]),
    ci_high = plogis(table[[attr(table, "clNames")[2]]])
  )
}

# Rows are known by their order. emmeans' labels are never read.
summarise_contrasts <- function(wald, clustered, tukey_means, ...) {
  wald <- summary(contrast(wald, ..., adjust = "none"), infer = FALSE)
  clustered <- summary(contrast(clustered, ..., adjust = "none"), infer = FALSE)
  # A pair that happens to differ on few questions has too small a clustered error.
  cautious <- pmax(clustered$SE, wald$SE, na.rm = TRUE)
  beside(
    cbind(
      estimate = wald$estimate, se = pmax(clustered$SE, 0, na.rm = TRUE),
      corrected(wald$estimate, cautious, clustered$df, tukey_means)
    ),
    cbind(se = wald$SE, corrected(wald$estimate, wald$SE, Inf, tukey_means))
  )
}

beside <- function(clustered, wald) cbind(clustered, setNames(wald, paste0(names(wald), "_wald")))

# Tukey's method takes one variance for all pairs, and clustered pairs each have their own. So a t
# becomes the normal deviate with the same p. With infinite df this is just what emmeans does.
corrected <- function(estimate, se, df, tukey_means) {
  n <- length(estimate)
  p <- 2 * pt(-abs(estimate / se), df)
  if (is.null(tukey_means)) {
    tail <- (1 - LEVEL) / (2 * n)
    adjusted <- p.adjust(p, "holm")
  } else {
    tail <- pnorm(-qtukey(LEVEL, tukey_means, Inf) / sqrt(2))
    adjusted <- ptukey(-sqrt(2) * qnorm(p / 2), tukey_means, Inf, lower.tail = FALSE)
    # Far out, ptukey gives rounding error, and Bonferroni's bound is all but exact.
    adjusted <- ifelse(n * p < 1e-9, n * p, adjusted)
  }
  margin <- -qt(tail, df) * se
  data.frame(
    z = estimate / se,
    ci_low = exp(estimate - margin), ci_high = exp(estimate + margin), p_adjusted = adjusted
  )
}
