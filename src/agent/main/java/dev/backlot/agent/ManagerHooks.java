package dev.backlot.agent;

import dev.backlot.ipc.watch.Managers;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Puts three calls of {@link Managers} into {@code AssetManager} as its class loads. No other class
 * is changed.
 */
final class ManagerHooks implements ClassFileTransformer {
  private static final String MANAGER = "com/badlogic/gdx/assets/AssetManager";
  private static final String CONSTRUCTOR =
      "<init>(Lcom/badlogic/gdx/assets/loaders/FileHandleResolver;Z)V";
  private static final String LOAD =
      "load(Ljava/lang/String;Ljava/lang/Class;Lcom/badlogic/gdx/assets/AssetLoaderParameters;)V";
  private static final String UPDATE = "update()Z";
  private static final String HOOKS = Managers.class.getName().replace('.', '/');

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] code) {
    if (!MANAGER.equals(name)) {
      return null;
    }
    try {
      // A call of a class that the game's loader cannot see would take the game down.
      Class.forName(Managers.class.getName(), true, loader);
      Set<String> missing = new HashSet<>(Set.of(CONSTRUCTOR, LOAD, UPDATE));
      ClassWriter changed = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      new ClassReader(code)
          .accept(
              new ClassVisitor(Opcodes.ASM9, changed) {
                @Override
                public MethodVisitor visitMethod(
                    int access,
                    String method,
                    String type,
                    @Nullable String signature,
                    String @Nullable [] thrown) {
                  MethodVisitor own = super.visitMethod(access, method, type, signature, thrown);
                  return missing.remove(method + type) ? new Hooked(own, method + type) : own;
                }
              },
              0);
      if (missing.isEmpty()) {
        return changed.toByteArray();
      }
      Managers.standAside("it does not know this libGDX, whose AssetManager has other methods.");
    } catch (ClassNotFoundException | RuntimeException e) {
      Managers.standAside("it cannot reach this libGDX (" + e + ").");
    }
    return null;
  }

  private static final class Hooked extends MethodVisitor {
    private final String method;

    Hooked(MethodVisitor own, String method) {
      super(Opcodes.ASM9, own);
      this.method = method;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      if (method.equals(UPDATE)) {
        visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "updating", "()V", false);
      }
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.RETURN) {
        visitVarInsn(Opcodes.ALOAD, 0);
        if (method.equals(LOAD)) {
          visitVarInsn(Opcodes.ALOAD, 1);
        } else {
          super.visitInsn(Opcodes.ACONST_NULL);
        }
        visitMethodInsn(
            Opcodes.INVOKESTATIC,
            HOOKS,
            method.equals(LOAD) ? "asked" : "watch",
            "(Ljava/lang/Object;Ljava/lang/String;)V",
            false);
      }
      super.visitInsn(opcode);
    }
  }
}
