#compdef soundcheck
# Completion for zsh. The program knows the words, so that they cannot fall out of date.

local -a answer offered
local result=1
answer=("${(@f)$(${~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
offered=("${(@)answer[2,-1]}")

# A knob's id is followed by its value, with no space between.
compadd -S '' -- "${(@M)offered:#*=}" && result=0
compadd -- "${(@)offered:#*=}" && result=0
if [[ $answer[1] == files ]]; then
    _files && result=0
fi
return result
