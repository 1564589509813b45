"""The operators' Streamlit console. Internal: see docs/compatibility.md."""
