# Asks the paper's models afresh, through OpenRouter. This costs money.
# 1. Put your question images and key at the paths below. The paper's own are not public.
# 2. Put OPENROUTER_API_KEY=... and MISTRAL_API_KEY=... in a file named .env.
# 3. See the cost, and which models are still served, without spending:
#      ./run snakemake plan --cores 2 --configfile config/paper-openrouter.yaml
# 4. Run the same command without `plan`.
title: Language models on NEET-PG Medicine
results_dir: results/paper-openrouter

questions:
  - table: exam/key.csv
    images: exam/images

runs: 3
budget_usd: 10

# As in the paper. Without this line, Tesseract reads the images at no cost.
ocr: {engine: mistral}

# The paper gives names only, so these ids are inferred.
models:
  GPT 5.2: {provider: openrouter, id: openai/gpt-5.2, family: OpenAI, input: image, open_weights: false}
  # Due to retire on 2027-01-14.
  GPT-4o: {provider: openrouter, id: openai/gpt-4o, family: OpenAI, input: image, open_weights: false}
  Gemini 3 Flash: {provider: openrouter, id: google/gemini-3-flash-preview, family: Gemini, input: image, open_weights: false}
  # Due to retire on 2027-01-22.
  Claude Opus 4.5: {provider: openrouter, id: anthropic/claude-opus-4.5, family: Claude, input: image, open_weights: false}
  # The paper may mean deepseek/deepseek-chat-v3-0324.
  DeepSeek V3: {provider: openrouter, id: deepseek/deepseek-chat, family: DeepSeek, input: ocr, open_weights: true}
  DeepSeek V3.2: {provider: openrouter, id: deepseek/deepseek-v3.2, family: DeepSeek, input: ocr, open_weights: true}
  # The paper may mean moonshotai/kimi-k2-0905.
  Kimi K2: {provider: openrouter, id: moonshotai/kimi-k2, family: Kimi, input: ocr, open_weights: true}
  Llama 4 Maverick: {provider: openrouter, id: meta-llama/llama-4-maverick, family: Llama, input: image, open_weights: true}

  # Retired: these were gone from OpenRouter's list by November 2026.
  # GPT-3.5: {provider: openrouter, id: openai/gpt-3.5-turbo, family: OpenAI, input: ocr, open_weights: false, skip_years: [2024]}
  # GPT-4 Turbo: {provider: openrouter, id: openai/gpt-4-turbo, family: OpenAI, input: image, open_weights: false}
  # Gemini 3 Pro: {provider: openrouter, id: google/gemini-3-pro-preview, family: Gemini, input: image, open_weights: false}
  # Gemini 2.0 Flash: {provider: openrouter, id: google/gemini-2.0-flash-001, family: Gemini, input: image, open_weights: false}
  # Claude Sonnet 4: {provider: openrouter, id: anthropic/claude-sonnet-4, family: Claude, input: image, open_weights: false}
  # Claude 3.5 Sonnet: {provider: openrouter, id: anthropic/claude-3.5-sonnet, family: Claude, input: image, open_weights: false}
  # Llama 3.2 90B: {provider: openrouter, id: meta-llama/llama-3.2-90b-vision-instruct, family: Llama, input: image, open_weights: true}

analysis:
  reference: GPT 5.2
