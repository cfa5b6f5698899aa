project('triangle', 'c')
executable('main', 'main.c', link_with: static_library('triangle', 'triangle.c'))
