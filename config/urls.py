from django.urls import include, path

urlpatterns = [path("", include("builder.urls"))]

handler400 = "builder.views.errors.bad_request"
handler403 = "builder.views.errors.forbidden"
handler404 = "builder.views.errors.not_found"
handler500 = "builder.views.errors.server_error"
