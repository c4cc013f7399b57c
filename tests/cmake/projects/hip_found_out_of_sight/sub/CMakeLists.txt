# Keeps the package's variables to itself.
function(find)
  find_package(hip REQUIRED CONFIG)
endfunction()
find()
