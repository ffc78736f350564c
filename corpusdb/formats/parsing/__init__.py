"""Parses what several formats share: text, XML, SGML, JSON, tables and NIST's file names."""
