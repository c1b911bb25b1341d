# What a probe says about its own set-up.
database-options-dropped: "The address of %s has options that hookcert does not use: %s."
# A log that is searched inside a relay.
relay-log: "the log behind the relay"
relay-log-partial: "the relay could not search all that the log gained"
relay-order-unsearched: "the relay searches its log only for orders that it can tell are its users', and it cannot tell for these"
