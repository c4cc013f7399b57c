# meson setup build [-Dgpu_targets=gfx942] && meson compile -C build
project('saxpy', 'cpp', meson_version: '>=1.0')

rocmprobe = find_program('rocmprobe')
request = [get_option('gpu_targets')]
if get_option('optional_gpu_targets') != ''
  request += ['--optional', get_option('optional_gpu_targets')]
endif

gate = run_command(rocmprobe, 'targets', request, '--format', 'dotenv', check: false)
if gate.returncode() != 0
  error(gate.stderr())
elif gate.stderr() != ''
  warning(gate.stderr())
endif

rocm = {}
foreach line : gate.stdout().strip().split('\n')
  key = line.split('=')[0]
  rocm += {key: line.replace(key + '=', '')}
endforeach

hip = generator(find_program(rocm['TARGET_COMPILER']), output: '@BASENAME@.o', depfile: '@BASENAME@.d',
  arguments: rocm['TARGET_COMPILE_FLAGS'].split() +
    ['-O2', '-fPIC', '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'])
saxpy = executable('saxpy', hip.process('saxpy.cpp'), link_language: 'cpp',
  link_args: rocm['TARGET_LINK_FLAGS'].split())

custom_target(output: 'saxpy.audit', input: saxpy, capture: true, build_by_default: true,
  command: [rocmprobe, 'audit', '@INPUT@', '--expect', rocm['TARGET_ARCHS']])
