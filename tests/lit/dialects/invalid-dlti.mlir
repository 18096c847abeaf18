// RUN: passopt %s --split-input-file --verify-diagnostics

// expected-error @below {{attribute 'dlti.other' not supported by dialect}}
module attributes {dlti.other = 1} {}

// -----

// expected-error @below {{'dlti.dl_spec' is expected to be a #dlti.dl_spec attribute}}
module attributes {dlti.dl_spec = 1} {}

// -----

// expected-error @below {{expected a type or a quoted string}}
module attributes {a.a = #dlti.dl_entry<1, 1>} {}

// -----

// expected-error @below {{repeated DLTI key: "a"}}
module attributes {a.a = #dlti.map<"a" = 1, "a" = 2>} {}

// -----

// expected-error @below {{repeated DLTI key: i8}}
module attributes {a.a = #dlti.map<i8 = 1, i8 = 2>} {}

// -----

// expected-error @below {{empty string as DLTI key is not allowed}}
module attributes {a.a = #dlti.map<"" = 1>} {}

// -----

// expected-error @below {{type as DLTI key is not allowed}}
module attributes {a.a = #dlti.target_device_spec<i8 = 1>} {}

// -----

// expected-error @below {{no DLTI entries provided}}
module attributes {a.a = #dlti.target_device_spec<>} {}

// -----

// expected-error @below {{value associated with key "a" is not a DLTI device spec}}
module attributes {a.a = #dlti.target_system_spec<"a" = 1>} {}

// -----

// expected-error @below {{repeated device ID in dlti.target_system_spec: "a"}}
module attributes {a.a = #dlti.target_system_spec<"a" = #dlti.target_device_spec<"x" = 1>, "a" = #dlti.target_device_spec<"x" = 1>>} {}

// -----

// expected-error @below {{'dlti.endianness' data layout entry is expected to be either 'big' or 'little'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----

// expected-error @below {{unknown data layout entry name: dlti.colour}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.colour" = 1>} {}

// -----

// expected-error @below {{expected integer attribute in the data layout entry for 'index'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {}

// -----

// expected-error @below {{expected a dense i64 elements attribute in the data layout entry #dlti.dl_entry<i8, 8 : i64>}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = 8>} {}

// -----

// expected-error @below {{expected 1 or 2 elements in the data layout entry #dlti.dl_entry<i8, dense<8> : vector<3xi64>>}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = dense<8> : vector<3xi64>>} {}

// -----

// expected-error @below {{preferred alignment is expected to be greater than or equal to the abi alignment in data layout entry}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = dense<[16, 8]> : vector<2xi64>>} {}

// -----

// expected-error @below {{unexpected data layout for a built-in type}}
module attributes {dlti.dl_spec = #dlti.dl_spec<none = 1>} {}

// -----

// expected-error @below {{expected layout attribute for '!llvm.ptr' to be a dense integer elements attribute with 3 or 4 elements}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = 1>} {}
