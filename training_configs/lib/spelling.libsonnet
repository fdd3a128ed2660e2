// Refuses a setup's field that is a misspelling of one of its keys, and would silently be ignored.
// A field of the user's own, such as a folder that `data` is built from, is left alone.
local without(word, at) = std.substr(word, 0, at) + std.substr(word, at + 1, std.length(word));
local places(word) = std.range(0, std.length(word) - 1);
// The word itself, and the word without each of its letters. An object's keys are Jsonnet's fastest set.
local variants(word) = std.foldl(function(set, at) set { [without(word, at)]: true }, places(word), { [word]: true });
local plain(word) = std.strReplace(std.strReplace(std.asciiLower(word), '_', ''), '-', '');

// Whether two names differ only in case and underscores, or in one letter added, lost, changed or moved.
local resembles(field, key) =
  local a = plain(field), b = plain(key);
  // Another first letter makes another word, as in `header` and `reader`.
  local starts_alike = std.startsWith(a, b[0]) || a == without(b, 0) || a == b[1] + without(b, 1);
  std.abs(std.length(field) - std.length(key)) < 3 && starts_alike && (a == b ||
    std.length(b) > 3
    // A numbered name, such as `window2`, is taken to be deliberate.
    && std.rstripChars(a, '0123456789') != b
    && (local theirs = variants(b); [word for word in std.objectFields(variants(a)) if word in theirs] != [])
  );

local settings(setup) = [
  setup.data('train'),
  setup.epochs(1),
  [setup[key] for key in setup.known_keys if std.objectHas(setup, key) && !std.isFunction(setup[key])],
];

// Whether another value in this field would change one of the setup's keys.
local is_used(setup, field) =
  local value = setup[field];
  local other =
    if std.isString(value) then value + '0'
    else if std.isNumber(value) then value + 1
    else if std.isBoolean(value) then !value
    else value;
  settings(setup { checks_spelling:: false }) != settings(setup { checks_spelling:: false, [field]: other });

// A misspelt key has a value of the right type. A list called `encoders` does not misspell `encoder`.
local could_stand_for(value, wanted) =
  std.member(['null', 'function'], std.type(wanted)) || value == null || std.type(value) == std.type(wanted);

{
  known_keys:: [],
  checks_spelling:: true,
  local setup = self,
  local known = { [key]: true for key in setup.known_keys } + { known_keys: true, checks_spelling: true },
  local slips = [
    "the setup has no key '%s'. Did you mean '%s'?" % [field, key]
    for field in std.objectFieldsAll(setup)
    if !(field in known)
    for key in setup.known_keys
    if resembles(field, key) && could_stand_for(setup[field], setup[key]) && !is_used(setup, field)
  ],
  assert !setup.checks_spelling || slips == [] : slips[0],
}
