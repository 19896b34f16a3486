"""Events and state become messages. Whatever a user typed goes through text.plain."""
