from . import store


def dashboard(request):
    tenant = store.TenantStore(request.db, request.tenant_id)
    return {
        "pipeline": tenant.pipeline_value(),
        "calls": tenant.calls_due(request.today),
    }


def contact_notes(request, contact_id):
    return store.TenantStore(request.db, request.tenant_id).notes_for(contact_id)
