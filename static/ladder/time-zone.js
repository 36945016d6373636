// Fills in the browser's time zone, so that the first recap comes in the coach's own morning.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const field of document.querySelectorAll("[data-browser-zone] [name=time_zone]")) {
  if (!field.options || [...field.options].some((option) => option.value === zone)) field.value = zone;
}
