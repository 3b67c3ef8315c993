"""What `examinee init` and `examinee check` do."""
