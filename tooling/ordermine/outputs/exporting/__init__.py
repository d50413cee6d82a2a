"""A learned or revised order set, as FHIR or as a spreadsheet."""
