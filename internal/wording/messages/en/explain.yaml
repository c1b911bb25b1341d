# hookcert explain. The arguments of the first are a check's id, level and depth.
explain.check: "%s (%s, from depth %s)"
explain.sentence: "%s."
explain.sends: Sends
explain.expects: Expects
explain.run: Run
