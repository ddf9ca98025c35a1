package com.example.checkin;

public enum Tier { NONE, BLUE, SILVER, GOLD }
