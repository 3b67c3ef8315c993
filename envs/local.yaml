channels: [conda-forge]
dependencies:
  - python=3.12
  - transformers=5.17.0
  # Conda takes the CUDA builds where it finds an NVIDIA driver, and the CPU builds elsewhere.
  - pytorch=2.13.0
  - torchvision=0.28.0
  - accelerate=1.13.0
  - fastapi=0.136.3
  - uvicorn=0.48.0
  - openai=2.29.0
  - num2words=0.5.14
  - pillow=12.3.0
  - requests=2.34.2
  - rich=15.0.0
