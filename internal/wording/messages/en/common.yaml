# Ways to link two messages, for Join.
or: "%s or %s"
blank: "%s %s"
comma: "%s, %s"
semicolon: "%s; %s"
colon: "%s: %s"
full-stop: "%s. %s"
# Text that is shown as it is.
verbatim: "%s"
