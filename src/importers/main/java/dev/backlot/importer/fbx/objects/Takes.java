package dev.backlot.importer.fbx.objects;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.fbx.tree.Element;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Vector3d;

/** Reads a file's takes: stacks of layers in version 7, and nested channels in version 6. */
public final class Takes {
  private static final Map<String, String> CHANNELS =
      Map.of("T", Placement.TRANSLATION, "R", Placement.ROTATION, "S", Placement.SCALING);
  private static final Take.Keyed FULL = new Take.Keyed(new Vector3d(100), Map.of());

  private final FbxFile file;
  private Element lastTicks = Element.NONE;
  private double[] lastSeconds = {};

  private Takes(FbxFile file) {
    this.file = file;
  }

  public static List<Take> of(FbxFile file) throws CompileException {
    Takes reader = new Takes(file);
    Map<String, Element> listed = new LinkedHashMap<>();
    file.root.child("Takes").children("Take").forEach(take -> listed.put(take.text(0), take));
    List<Take> takes = new ArrayList<>();
    for (FbxObject stack : file.objects("AnimationStack")) {
      takes.add(reader.ofStack(stack, listed.getOrDefault(stack.name, Element.NONE)));
    }
    for (Element take : takes.isEmpty() ? listed.values() : List.<Element>of()) {
      takes.add(reader.ofChannels(take));
    }
    return takes;
  }

  private Take ofStack(FbxObject stack, Element listed) throws CompileException {
    List<Take.Layer> layers = new ArrayList<>();
    for (FbxObject layer : stack.inputs("AnimationLayer")) {
      Take.Keyed weight = new Take.Keyed(layer.vector("Weight", 100), Map.of());
      Map<Take.AnimatedProperty, Take.Keyed> targets = new HashMap<>();
      for (FbxObject node : layer.inputs("AnimationCurveNode")) {
        for (FbxObject.Connection link : node.outputs) {
          if (link.object().equals(layer) && link.property().equals("Weight")) {
            weight = keyed(node, link);
          } else if (!link.property().isEmpty()) {
            targets.put(
                new Take.AnimatedProperty(link.object(), link.property()), keyed(node, link));
          }
        }
      }
      double mode = layer.number("BlendMode", 0);
      if (layer.number("Mute", 0) == 0) {
        layers.add(
            new Take.Layer(
                targets,
                weight,
                mode == 0 ? Take.Blend.ADD : mode == 2 ? Take.Blend.MIX : Take.Blend.REPLACE,
                layer.number("RotationAccumulationMode", 0) == 0,
                layer.number("ScaleAccumulationMode", 0) == 0));
      }
    }
    return spanning(
        stack.name, layers, stack.number("LocalStart", 0), stack.number("LocalStop", 0), listed);
  }

  /** A curve node's properties are "d|X", "d|Y" and "d|Z", or one of any other name. */
  private Take.Keyed keyed(FbxObject node, FbxObject.Connection driven) throws CompileException {
    Vector3d constants =
        driven
            .object()
            .vector(driven.property(), driven.property().equals(Placement.SCALING) ? 1 : 0);
    for (String property : node.stated()) {
      constants.setComponent(axis(property), node.number(property, constants.get(axis(property))));
    }
    Map<Integer, Curve> curves = new HashMap<>();
    for (FbxObject.Connection link : node.inputs) {
      CurveReader.ofObject(
              link.object().element, seconds(link.object().element.child("KeyTime")), file)
          .ifPresent(curve -> curves.putIfAbsent(axis(link.property()), curve));
    }
    return new Take.Keyed(constants, curves);
  }

  private static int axis(String name) {
    return Math.max(0, List.of("X", "Y", "Z").indexOf(name.substring(name.indexOf('|') + 1)));
  }

  /** The curves of a baked take all have the same times, and so share one array. */
  private double[] seconds(Element ticks) throws CompileException {
    if (!ticks.isPackedLike(lastTicks)) {
      double[] times = ticks.doubles();
      Arrays.setAll(times, i -> times[i] / file.ticksASecond);
      lastSeconds = times;
      lastTicks = ticks;
    }
    return lastSeconds;
  }

  private Take ofChannels(Element take) throws CompileException {
    Map<Take.AnimatedProperty, Take.Keyed> targets = new HashMap<>();
    for (Element animated : take.children()) {
      Optional<FbxObject> object = file.namedBy(animated);
      for (Element channel :
          object.isPresent() ? animated.children("Channel") : List.<Element>of()) {
        boolean transform = channel.text(0).equals("Transform");
        for (Element property : transform ? channel.children("Channel") : List.of(channel)) {
          String name = transform ? CHANNELS.getOrDefault(property.text(0), "") : property.text(0);
          targets.put(
              new Take.AnimatedProperty(object.get(), name),
              keyed(property, object.get().vector(name, 0)));
        }
      }
    }
    return spanning(
        take.text(0),
        List.of(new Take.Layer(targets, FULL, Take.Blend.REPLACE, true, true)),
        0,
        0,
        take);
  }

  private Take.Keyed keyed(Element property, Vector3d constants) throws CompileException {
    Map<Integer, Curve> curves = new HashMap<>();
    for (Element channel :
        property.child("Channel").exists() ? property.children("Channel") : List.of(property)) {
      int axis = axis(channel.text(0));
      if (channel.child("Default").exists()) {
        constants.setComponent(axis, channel.child("Default").number(0));
      }
      CurveReader.ofChannel(channel, file).ifPresent(curve -> curves.put(axis, curve));
    }
    return new Take.Keyed(constants, curves);
  }

  /** Takes the range in ticks that it states; or else that of its listing; or else its keys'. */
  private Take spanning(
      String name, List<Take.Layer> layers, double start, double stop, Element listed) {
    Element range = listed.child("LocalTime");
    double from = (stop > start ? start : range.number(0)) / file.ticksASecond;
    double to = (stop > start ? stop : range.number(1)) / file.ticksASecond;
    if (to > from && Double.isFinite(to - from)) {
      return new Take(name, from, to, layers);
    }
    List<Curve> curves =
        layers.stream()
            .flatMap(layer -> layer.targets().values().stream())
            .flatMap(keyed -> keyed.curves().values().stream())
            .toList();
    return new Take(
        name,
        curves.stream().mapToDouble(curve -> curve.times[0]).min().orElse(0),
        curves.stream().mapToDouble(Curve::last).max().orElse(0),
        layers);
  }
}
