"""What the testing and measuring scripts share."""
