"""One fight as a JSON file: to keep, or to carry on with in another installation."""
