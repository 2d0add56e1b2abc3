"""The mat and the table card as PDFs, and the pen with which games draw their own."""
