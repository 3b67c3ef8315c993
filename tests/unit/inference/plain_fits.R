# The fits with no shortcut, for the tests to hold ours against. It is served as the scripts are.
suppressPackageStartupMessages({
  library(lme4)
  library(emmeans)
})

# `responses` has a row for each response: model, year, question and correct.
analyse <- function(responses) {
  for (name in c("model", "year", "question")) responses[[name]] <- factor(responses[[name]])
  fit <- function(formula) {
    glmer(formula, responses, binomial, control = glmerControl("bobyqa", tolPwrss = 1e-10))
  }
  full <- fit(correct ~ model + year + (1 | question))
  null <- fit(correct ~ year + (1 | question))
  means <- emmeans(full, "model")
  table <- function(grid, ...) as.data.frame(summary(grid, infer = TRUE, ...))[-1]
  list(
    test = data.frame(chi2 = anova(null, full)$Chisq[2], sd = getME(full, "theta")),
    effects = data.frame(effect = fixef(full)),
    means = table(means, type = "response"),
    pairs = table(pairs(means)),
    reference = table(contrast(means, "trt.vs.ctrl", ref = 2), adjust = "holm")
  )
}
