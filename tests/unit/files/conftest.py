from support.tables import in_empty_folder  # noqa: F401
