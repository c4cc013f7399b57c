# make [GPU_TARGETS=gfx942,gfx950]
.DELETE_ON_ERROR:
.PHONY: clean FORCE
HIPFLAGS ?= -O2

saxpy: saxpy.o
	$(TARGET_COMPILER) $(LDFLAGS) $^ $(TARGET_LINK_FLAGS) -o $@
	rocmprobe audit $@ --expect "$(TARGET_ARCHS)"

%.o: %.cpp rocm.mk
	$(TARGET_COMPILER) $(TARGET_COMPILE_FLAGS) $(HIPFLAGS) -c $< -o $@

# The gate runs once in every make. rocm.mk, and so each object, changes only with its answer.
rocm.mk: $(if $(MAKE_RESTARTS),,FORCE)
	@rocmprobe targets --default gfx90a --optional gfx942,gfx950 --format make > $@.new && \
	  if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

ifneq ($(MAKECMDGOALS),clean)
include rocm.mk
endif

clean:
	rm -f saxpy *.o rocm.mk rocm.mk.new
