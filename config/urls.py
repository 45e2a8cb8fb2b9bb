from django.urls import include, path

urlpatterns = [path("", include("builder.urls"))]

handler400 = "builder.web.errors.bad_request"
handler403 = "builder.web.errors.forbidden"
handler404 = "builder.sharing.reissued.follow_or_not_found"
handler500 = "builder.web.errors.server_error"
