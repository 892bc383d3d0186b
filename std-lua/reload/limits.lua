-- How much is recorded of one top-level statement. docs/hot-reload.md says what happens past each.

return {
  ---Instructions that are followed.
  STEPS = 1000000,
  ---Places that are noted as read or written.
  PLACES = 20000,
  ---Entries of one table that are copied.
  TABLE_ENTRIES = 100000,
}
