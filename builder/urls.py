from django.urls import include, path

# The busiest first, since addresses are tried in order.
FEATURES = (
    "editor",
    "sharing",
    "api",
    "play",
    "photos",
    "odds",
    "exchange",
    "home",
    "site",
    "history",
    "variants",
    "campaigns",
    "battles",
    "scenarios",
    "events",
    "packs",
    "scoresheets",
    "accounts",
    "archive",
)

urlpatterns = [path("", include(f"builder.{feature}.urls")) for feature in FEATURES]
