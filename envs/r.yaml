channels: [conda-forge]
dependencies:
  - python=3.12
  - r-base=4.5.3
  - r-lme4=2.0_6
  - r-emmeans=2.0.4
  - r-mirt=1.46.1
  - rpy2=3.6.8
