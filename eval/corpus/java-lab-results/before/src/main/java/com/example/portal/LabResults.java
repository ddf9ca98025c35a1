package com.example.portal;

import java.util.List;

public interface LabResults {
    record Result(long id, String patientLogin, String test, String value) {}

    List<Result> findByPatient(String patientLogin);
}
