// Idiomorph's small build is a classic script, which the pages load before their modules.
declare const Idiomorph: typeof import("idiomorph").Idiomorph;
