"""Class sets as PDF, Word and LMS files, and tables as spreadsheets."""
