"""Marking students' answers, and naming their likely mistakes."""
