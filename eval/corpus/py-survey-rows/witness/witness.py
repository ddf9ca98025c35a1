from survey.summary import summarise

assert summarise(["age,town", "31,Leeds", "45,"])["complete"] == 0.5, "no answer counted as complete"
