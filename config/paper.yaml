# Reproduces Singh et al., J Contemp Clin Pract 2025;11(12):783-789, from the authors' responses:
#   ./run snakemake --cores 2 --configfile config/paper.yaml
title: Fifteen language models on NEET-PG Medicine, 2021-2025
results_dir: results/paper

imports:
  # A copy already at `path` is used in place of the download.
  - path: downloads/ally.csv
    url: https://raw.githubusercontent.com/medstats/NEETPGMEDICINE/bbddb3c51789d7cbdb74fe2ecbfbeabfcb57c7d5/ally.csv
    sha256: 5d5c58eb2c1fac5f6301fee9261d3202f2ba5df234d3150dd61ef1fd01deb42f

# The paper used OCR for models that take no images, without naming them. These routes are inferred.
models:
  GPT 5.2: {family: OpenAI, input: image, open_weights: false}
  GPT-3.5: {family: OpenAI, input: ocr, open_weights: false, skip_years: [2024]}
  GPT-4 Turbo: {family: OpenAI, input: image, open_weights: false}
  GPT-4o: {family: OpenAI, input: image, open_weights: false}
  Gemini 3 Flash: {family: Gemini, input: image, open_weights: false}
  Gemini 3 Pro: {family: Gemini, input: image, open_weights: false}
  Gemini 2.0 Flash: {family: Gemini, input: image, open_weights: false}
  Claude Opus 4.5: {family: Claude, input: image, open_weights: false}
  Claude Sonnet 4: {family: Claude, input: image, open_weights: false}
  Claude 3.5 Sonnet: {family: Claude, input: image, open_weights: false}
  DeepSeek V3: {family: DeepSeek, input: ocr, open_weights: true}
  DeepSeek V3.2: {family: DeepSeek, input: ocr, open_weights: true}
  Kimi K2: {family: Kimi, input: ocr, open_weights: true}
  Llama 3.2 90B: {family: Llama, input: image, open_weights: true}
  Llama 4 Maverick: {family: Llama, input: image, open_weights: true}

analysis:
  reference: GPT 5.2

manuscript:
  question_source: NEET-PG Medicine recall questions for 2021-2025, as collected by Singh et al. (2025)
  key_verified_by: two internal medicine specialists, as reported by Singh et al. (2025)
