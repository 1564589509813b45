"""Internal. The widget's source: plain scripts and styles, which `bundle` joins into /widget.js."""
