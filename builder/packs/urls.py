from django.urls import path

from builder.packs import unknown_rows, views

urlpatterns = [
    path("packs/", views.index, name="packs"),
    path("packs/<int:number>/", views.show, name="pack"),
    path("packs/<int:number>/pack.json", views.export, name="export-pack"),
    path("packs/<int:number>/load/", views.load, name="load-pack"),
    path("packs/<int:number>/start/", views.start_list, name="start-with-pack"),
    path("packs/<int:number>/rows/<slug:section>/", views.row, name="pack-row"),
    path("l/<slug:token>/packs/", views.list_packs, name="list-packs"),
    path("l/<slug:token>/packs/rows/<slug:section>/", views.list_row, name="list-pack-row"),
    path("l/<slug:token>/packs/unknown/<slug:section>/", unknown_rows.fill_in, name="list-unknown-rows"),
]
