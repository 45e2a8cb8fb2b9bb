"""A list's pages lie under its share link. When that is reissued, its editors are led to the new one."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from builder import links
from builder.web.errors import not_found


def follow_or_not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The site's 404 handler."""
    route = request.resolver_match
    # The share page stays dead even for the owner, who will want to see that it is.
    if route and route.route.startswith("l/") and route.url_name != "share":
        token = route.kwargs["token"]
        if current := links.replacement_token(request, token):
            return HttpResponseRedirect(request.get_full_path().replace(token, current, 1), preserve_request=True)
    return not_found(request, exception)
