"""The service that joins the scraper, the parser and the resolver. Its interface is its CLI."""
