"""Carries out statements and tells what happened as events. It never prints."""
