// So that the first recap comes in the coach's own morning, without their having to say when.
for (const field of document.querySelectorAll("[type=hidden][name=time_zone]")) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
