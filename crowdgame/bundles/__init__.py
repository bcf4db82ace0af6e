"""The release bundle's layout, figures, data card and check, with no Django. See docs/formats/bundle.md."""
