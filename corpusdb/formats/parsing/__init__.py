"""What several readers share: text, XML, SGML, JSON fields, offsets and NIST's file names."""
