package com.example.tenancy;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import org.springframework.web.filter.OncePerRequestFilter;

public class TenantFilter extends OncePerRequestFilter {
    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        HttpSession session = request.getSession(false);
        String tenant = session == null ? null : (String) session.getAttribute("tenant");
        if (tenant == null) {
            response.sendError(HttpServletResponse.SC_UNAUTHORIZED);
            return;
        }
        CurrentTenant.set(tenant);
        try {
            chain.doFilter(request, response);
        } finally {
            CurrentTenant.clear();
        }
    }
}
