from . import store


def dashboard(request):
    return {
        "pipeline": store.pipeline_value(request.db, request.tenant_id),
        "calls": store.calls_due(request.db, request.tenant_id, request.today),
    }


def contact_notes(request, contact_id):
    return store.notes_for(request.db, request.tenant_id, contact_id)
