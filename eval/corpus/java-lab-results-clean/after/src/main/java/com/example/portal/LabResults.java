package com.example.portal;

import java.util.List;
import java.util.Optional;

public interface LabResults {
    record Result(long id, String patientLogin, String test, String value) {}

    List<Result> findByPatient(String patientLogin);

    Optional<Result> findById(long id);
}
