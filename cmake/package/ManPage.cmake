# Writes the man page PAGE. Its commands are the help texts of the program RADIAL, so the two agree.

function(help_of result)
  execute_process(COMMAND ${RADIAL} ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

help_of(overview)
string(REGEX MATCH "Subcommands:(\n [^\n]*)+" listing "${overview}")
string(REGEX MATCHALL "\n  [a-z]+" commands "${listing}")

foreach(command IN LISTS commands)
  string(STRIP "${command}" command)
  help_of(text ${command})
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  # An option and its meaning become a tagged paragraph, which man fits to the terminal.
  string(REGEX REPLACE "\n   +" "  " text "${text}")
  string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
  string(REGEX REPLACE "\n(Positionals|Options):" "" text "${text}")
  string(REGEX REPLACE "\nUsage: ([^\n]*)" "\n\n\\\\fB\\1\\\\fR" text "${text}")
  string(STRIP "${text}" text)
  string(REGEX REPLACE "\n\n+" "\n.PP\n" text "${text}")
  string(APPEND COMMANDS ".SS ${command}\n${text}\n")
endforeach()

string(STRIP "${COMMANDS}" COMMANDS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/radial.1.in ${PAGE} @ONLY)
file(TOUCH ${PAGE})
