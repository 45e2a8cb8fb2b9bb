"""A list's pages lie under its share link. When that is reissued, its editors are led to the new one."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin

from builder.lists import links


class FollowReissuedLink(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        route = request.resolver_match
        # The share page stays dead even for the owner, who will want to see that it is.
        if not (isinstance(exception, Http404) and route and route.route.startswith("l/")) or route.url_name == "share":
            return None
        token = route.kwargs["token"]
        if (current := links.successor(request, token)) is None:
            return None
        return HttpResponseRedirect(request.get_full_path().replace(token, current, 1), preserve_request=True)
